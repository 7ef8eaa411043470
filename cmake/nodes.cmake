# One executable for each row of the graph table, src/duocade_app/graph/table.py.
foreach(node
    adc buttons joy evdev script xbee_air xbee_tx xbee_rx game recorder replay
    window panel matrix graphic_lcd text_lcd digits lamps speaker tone mp3)
  install(PROGRAMS cmake/node DESTINATION lib/duocade RENAME ${node})
endforeach()
