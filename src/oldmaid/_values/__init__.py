"""What players are given, and what they give back. Nothing here knows of hidden state."""
