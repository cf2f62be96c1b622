"""Lists written for people. Text, Markdown and web pages become blocks, and the blocks that repeat become papers."""
