"""Kick: Centrifugo or Pusher for reading, the official API for everything else."""
