"""The command-line options of board games."""

from cgt.model.settings import NAME_FIELD, Text

BOARD_OPTIONS = (
    NAME_FIELD,
    Text("left", "the cells or regions where Left's pieces stand, with commas", metavar="NAMES"),
    Text("right", "those where Right's pieces stand", metavar="NAMES"),
)
