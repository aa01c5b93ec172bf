#!/usr/bin/env python3
"""Plays a move of Dots through libcordon. usage: library.py [PATH_OF_LIBCORDON]"""
import ctypes
import sys

Write = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)
library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libcordon.so.0")
library.cordon_open.restype = ctypes.c_void_p

write = Write(lambda context, text: print(text.decode(), end=""))
cordon = ctypes.c_void_p(library.cordon_open(write, None))
for line in ["set_game dots", "boardsize 12:10", "cordon-start cross", "cordon-set nodes 100",
             "genmove black", "showboard"]:
    library.cordon_send(cordon, line.encode())
library.cordon_close(cordon)
