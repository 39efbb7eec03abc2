"""Groups of flags that several commands share, so that their names and meanings agree."""
