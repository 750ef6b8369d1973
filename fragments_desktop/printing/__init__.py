"""Page layout for preview, printer and PDF. Uses QtGui and knows no screen."""
