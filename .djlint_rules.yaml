# djLint's formatter wraps attributes, but never text.
- rule:
    name: M001
    message: The line is longer than 120 columns.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
