"""The playground and the editors. The Python here runs under Pyodide."""
