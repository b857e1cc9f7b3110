"""Twitch: anonymous IRC, or EventSub and Helix once signed in."""
