"""The games. Each is pure rules on the contract, and knows no other."""
