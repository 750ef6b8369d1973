"""Notes in from Markdown files, and out to them."""
