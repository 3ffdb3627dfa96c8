"""The books on disk: the journal, its photos and backups, and what is read from them."""
