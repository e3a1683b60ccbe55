"""What the API's routes share: its parser, its errors and its pages."""
