// Reads the pins in the wiring table.
#pragma once

#include "wiring.h"

class Inputs {
 public:
  ControlState state;

  void begin();

  // Read every button and switch, and tell whether one has changed.
  bool readContacts(uint32_t now);

  // Take one reading of one axis, if that is due.
  void readNextAxis(uint32_t now);

 private:
  static const uint8_t ROWS = sizeof(WIRING) / sizeof(WIRING[0]);

  struct Contact {
    bool closed;
    bool bouncing;
    uint16_t edgeAt;  // the low bits of micros()
  };

  void gatherContacts();
  void moveAxis(uint8_t axis, int16_t reading);

  Contact contacts[ROWS] = {};
  uint8_t axisRow = 0;
  uint8_t samples = 0;
  uint16_t sum = 0;
  uint32_t sampledAt = 0;
};
