/* The syntax that SGF and GGF share: nodes of NAME[value] properties in a tree. Only the main line
 * is read, without recursion. */
#pragma once

#include "support/text.h"

enum { MAX_NESTING = 10000 };

/* One value of a property. Those with several are reported once for each. */
typedef struct {
    int node;                /* From 0. */
    int index;               /* Among the property's values. */
    char name[8];            /* In upper case. */
    Text value;              /* Unescaped, with its line breaks as LF. */
    const char *start, *end; /* The value as it stands between its brackets. */
} Property;

typedef struct {
    const char *at, *end;
    int depth;
    bool wants_variations; /* Their values are reported too, but empty. */
    bool past_main_line, in_values;
    Property property;
} PropertyReader;

typedef enum { PROPERTY_READ, PROPERTY_END, PROPERTY_BAD } PropertyStatus;

/* `record` starts at its opening bracket. */
PropertyReader properties_open(const Text *record);
PropertyStatus properties_next(PropertyReader *reader, Error *error);
void properties_close(PropertyReader *reader);

bool property_is(const Property *property, const char *name);
/* Drops every blank from the value: real files break lines inside moves. */
const char *property_word(Property *property);

void write_escaped(Text *out, const char *value);
/* Adds NAME[value] with the value escaped; nothing if it is empty. */
void write_property(Text *out, const char *name, const char *value);
