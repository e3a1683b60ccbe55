"""What another edition of the rules does to armies."""
