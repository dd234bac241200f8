"""`python -m paperclass`."""

from paperclass.cli import main

if __name__ == "__main__":
    main()
