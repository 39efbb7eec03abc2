import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.structured import SchemaOptions, names_a_model


def lint(
    *files: InputFile,
    reading: InputOptions = InputOptions(),
    schema: SchemaOptions = SchemaOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Find fields that cannot be matched exactly, and suggest a typed design for each.

    Parameters
    ----------
    files
        A JSON Schema, a Pydantic model as MODULE:NAME, or files of rows with references.
    """
    if len(files) == 1 and schema.schema is None and names_a_model(files[0]):
        schema, files = SchemaOptions(schema=files[0]), ()
    sources = reading.paths(files) if files or schema.schema is None else ()
    return output.finish(am.lint(*sources, schema=schema.loaded_schema(), columns=reading.columns, **reading.options))
