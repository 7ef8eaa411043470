# Who sent an input message. All three fields may be left empty.
string name      # unique in the cabinet, such as "adc"
uint32 boot_id   # random at each start, so that a restart is noticed
uint32 sequence  # counts messages from 1; 0 means that they are not numbered
