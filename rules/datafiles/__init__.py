"""A published game's files on this site: fetching, storing, loading and comparing them."""
