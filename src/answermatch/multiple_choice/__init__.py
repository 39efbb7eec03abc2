"""From a multiple-choice benchmark to a free-form one: audit, convert, run."""
