"""Tables, share files and the clipboard: everything that enters or leaves a campaign in parts."""
