"""The screens before a song, as state: the song list, the browser and the setup."""
