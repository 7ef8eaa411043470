# Something that the rules read from outside, such as a chart or the stored scores.
string name  # the key that they asked for
string json  # what they were given
