# The recorder has finished with a match.
string match_id
string folder  # its bag, on the recorder's machine; empty if it could not be written
