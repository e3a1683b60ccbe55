"""What pages share: forms, live fields, receipts and errors."""
