"""One module for each subcommand, each with `register(subparsers)`."""
