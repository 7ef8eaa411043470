# Every part that the guest can have. The rates are low, since its processor is emulated.
cabinet:
  ros__parameters:
    parts: [adc, arcade_stick, buttons, evdev, graphic_lcd, oled, text_lcd, digits, seat_lamps, tone, speaker]
adc:
  ros__parameters: {rate: 10, samples: 1, stick_x.channel: none}
arcade_stick:
  ros__parameters:
    pins: {left: 0, right: 1, up: none, down: none}
    dial_sweep: 0
buttons:
  ros__parameters:
    pins: {p1_a: 4, p1_b: 19, p2_a: 14, p2_b: 15}
text_lcd:
  ros__parameters: {size: 16x2}
digits:
  ros__parameters: {dwell: 0.1}
speaker:
  ros__parameters: {buffer: 8192}
