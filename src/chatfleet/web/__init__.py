"""The loopback server: control room, API and overlay."""
