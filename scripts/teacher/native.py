"""The C side of this folder, which `make build/teacher.so` builds."""
import ctypes
import os
from ctypes import c_bool, c_char_p, c_double, c_int, c_uint64, c_void_p

library = ctypes.CDLL(os.environ.get("CORDON_TEACHER", "build/teacher.so"))

library.open_table.argtypes = [c_int, c_uint64, c_int, c_double, c_double]
library.open_table.restype = c_void_p
library.advance_table.argtypes = [c_void_p, c_void_p, c_void_p]
library.table_samples.argtypes = [c_void_p, c_void_p]
library.table_samples.restype = c_void_p
library.open_decoder.restype = c_void_p
library.decode_samples.argtypes = [c_void_p, c_void_p, c_int, c_uint64, c_bool, c_void_p]
library.read_shipped.argtypes = [c_int, c_void_p]
library.judge_decoded.argtypes = [c_void_p, c_void_p]
library.judge_decoded.restype = c_bool
library.write_weights.argtypes = [c_void_p, c_char_p]
library.write_weights.restype = c_char_p
