"""An army and its unit editor on one page. Each module makes the parts of one area of it."""
