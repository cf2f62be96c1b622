import pytest

from tui_reader.config import load_config
from tui_reader.errors import PaperTuiError
from tui_reader.ui.input.keymap import Keymap
from tui_reader.ui.startup import make_reader


def settings(folders, text):
    folders.config.mkdir(parents=True)
    folders.settings.write_text(text)
    return load_config(folders.settings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("them = 'nord'", "them: .*Did you mean “theme”"),
        ("theme = 'nrod'", "theme: .*Did you mean “nord”"),
        ("watch = [1]", "watch: must be text"),
        ("keys = 's'", "keys: must be a table"),
        ("[export]\nformat = 'docx'", "export.format: “docx” is unknown"),
        ("[keys]\nstarr = 'x'", "keys.starr: .*Did you mean “star”"),
        ("[keys]\nstar = 'j'", "keys.star: “j” is also the key of “down”"),
        ("[keys]\nstar = 'ctrl+c'", "keys.star: .* “quit”"),
        ("[keys]\nstar = 'hyper'", "keys.star: “hyper” is not a key"),
        ("[keys]\nstar = '<any>'", "keys.star: “<any>” is not a key"),
        ("[keys]\ntheme = 'nord'", "keys.theme: .* belongs above"),
        ("[keys]\nwatch = ['gulls']", "keys.watch: .* belongs above"),
        ("[export]\ntheme = 'nord'", "export.theme: .* belongs above"),
        ("timezone = 'Europe/Pariss'", "timezone: .*Did you mean “Europe/Paris”"),
        ("key_sentence = 'no'", "key_sentence: must be true or false"),
        ("[synonyms]\nuav = 3", "synonyms.uav: must be text"),
        ("theme = ", "can't be read as TOML"),
    ],
)
def test_a_fault_names_the_file_and_the_key(library, folders, text, message):
    with pytest.raises(PaperTuiError, match=rf"config\.toml.*{message}"):
        make_reader(library, folders, settings(folders, text))


def test_keys_can_be_swapped_doubled_and_taken_away(folders):
    keymap = Keymap(
        settings(folders, "[keys]\nstar = ['r', 'F2']\nread = 's'\nquit = []\nhelp = '/'\nfilter = 'Esc'\nback = []")
    )
    assert [keymap.actions.get(key) for key in ("r", "f2", "s", "q", "/", "escape")] == [
        *("star", "star", "read", None, "help", "filter")
    ]


def test_a_newer_actions_key_gives_way_to_the_users(folders):
    keymap = Keymap(settings(folders, "[keys]\nstar = 'i'\nundo = 'ctrl+z'"))
    assert (keymap.actions["i"], keymap.chord("ctrl+z"), keymap.labels("interests")) == ("star", "undo", [])
