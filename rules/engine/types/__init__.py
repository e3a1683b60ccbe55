"""What the engine takes and answers: designs, compiled editions and results."""
