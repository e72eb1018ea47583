"""What is on the disk: the journal, its snapshots and formats, backups and pictures."""
