import pytest

from fragments_desktop.cli import main


@pytest.fixture
def fragments(capsys):
    """Gives a function that runs a command, and gives its exit code with what it said."""

    def run(*arguments):
        code = main(list(map(str, arguments)))
        said = capsys.readouterr()
        return code, said.err if code else said.out

    return run
