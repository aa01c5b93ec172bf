/* The protocols that cordon speaks, as an engine and as a host. */
#pragma once

/* The state of a match depends on these numbers. */
typedef enum { PROTOCOL_GTP, PROTOCOL_NBOARD, PROTOCOL_UGI } Protocol;
