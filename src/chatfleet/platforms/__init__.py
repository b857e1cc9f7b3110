"""Reading and answering Twitch, YouTube and Kick."""
