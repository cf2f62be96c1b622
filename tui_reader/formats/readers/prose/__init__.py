"""Plain text and Markdown, in which no field is named."""
