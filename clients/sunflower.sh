#!/bin/sh
# Grows a sunflower, a seed each tick, at the golden angle. Arguments are passed on to diorama.
awk 'BEGIN { for (n = 1; n <= 900; n++) printf "{\"op\":\"add\",\"kind\":\"ellipse\",\"tags\":\"seed\",\"x\":%f,\"y\":%f,\"width\":%d,\"height\":%d,\"fill\":\"#ff%02x30\"}\n{\"op\":\"step\"}\n", 394 + 9.4 * sqrt(n) * cos(n * 2.39996), 294 + 9.4 * sqrt(n) * sin(n * 2.39996), 9 + n / 150, 9 + n / 150, 80 + n / 6 }' | "${DIORAMA:-diorama}" drive --events none "$@"
