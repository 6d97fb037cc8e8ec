# The ribbon from the hub to a pad, for WireViz. Pin n goes to pin n.
options:
  bgcolor: WH
  fontname: DejaVu Sans

connectors:
  Hub: &plug
    type: Keyed IDC
    pinlabels:
      [GND, SCLK, GND, MOSI, DC, 3V3, CS, GND,
       RESET, column, roll, left, depot, right, pad present, GND]
  Pad: *plug

cables:
  Ribbon:
    type: 1.27 mm pitch
    gauge: 28 AWG
    length: 1
    wirecount: 16
    colors: [RD, GY, GY, GY, GY, GY, GY, GY, GY, GY, GY, GY, GY, GY, GY, GY]

connections:
  - - Hub: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    - Ribbon: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    - Pad: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
