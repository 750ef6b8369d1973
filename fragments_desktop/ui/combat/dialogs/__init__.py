"""The dialogs that a fight's commands open."""
