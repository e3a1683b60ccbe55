"""An army on paper, on a phone without a signal, in a chat, and in a file."""
