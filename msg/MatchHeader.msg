# Everything that decides a match, apart from its events and resources.
uint16 format                  # the journal format's version
string game                    # a name, never a path
uint16 rules_version           # the version of that game's rules
uint64 seed
uint32 grace_us                # microseconds that a verdict waits for a late event
string[] options               # every option, as name=value
ControlEvent[] controls        # every control's value at tick 0
string[] bots                  # one a seat: the bot's name, or empty for a person
bool ranked                    # whether its result may enter the score tables
builtin_interfaces/Time began  # the time of day at tick 0
