"""The modes in which chat votes on each shot: crew and teams."""
