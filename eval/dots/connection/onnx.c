/* ONNX is a protocol buffer: a run of numbered fields, each a number or a counted run of bytes. */
#include "eval/dots/connection/onnx.h"

#include <stdio.h>
#include <string.h>

/* Field numbers and constants from onnx.proto. */
enum { MODEL_IR_VERSION = 1, MODEL_PRODUCER = 2, MODEL_GRAPH = 7, MODEL_OPSET = 8 };
enum { GRAPH_NODE = 1, GRAPH_NAME = 2, GRAPH_CONSTANT = 5, GRAPH_INPUT = 11, GRAPH_OUTPUT = 12 };
enum { NODE_INPUT = 1, NODE_OUTPUT = 2, NODE_OPERATOR = 4, NODE_ATTRIBUTE = 5 };
enum { ATTRIBUTE_NAME = 1, ATTRIBUTE_NUMBERS = 8, ATTRIBUTE_TYPE = 20, TYPE_NUMBERS = 7 };
enum { TENSOR_SIZE = 1, TENSOR_TYPE = 2, TENSOR_NAME = 8, TENSOR_BYTES = 9, TYPE_FLOAT = 1 };
enum { PORT_NAME = 1, PORT_TYPE = 2, TYPE_TENSOR = 1, TYPE_ELEMENT = 1, TYPE_SHAPE = 2 };
enum { SHAPE_AXIS = 1, AXIS_SIZE = 1, AXIS_NAME = 2, OPSET_VERSION = 2 };
enum { IR_VERSION = 7, OPSET = 13 };

typedef struct {
    char text[24];
} Name;

static void add_varint(Text *out, size_t value)
{
    for (; value > 127; value >>= 7)
        text_add_char(out, (char)(value | 128));
    text_add_char(out, (char)value);
}

static void add_number(Text *out, size_t field, size_t value)
{
    add_varint(out, 8 * field);
    add_varint(out, value);
}

static void add_bytes(Text *out, size_t field, const void *bytes, size_t length)
{
    add_varint(out, 8 * field + 2);
    add_varint(out, length);
    text_append(out, bytes, length);
}

static void add_string(Text *out, size_t field, const char *string)
{
    add_bytes(out, field, string, strlen(string));
}

/* Frees `message`. */
static void add_message(Text *out, size_t field, Text *message)
{
    add_bytes(out, field, text_string(message), message->length);
    out->failed |= message->failed;
    text_free(message);
}

/* `sizes` follow the batch's, and end with 0. */
static void add_port(Text *graph, size_t field, const char *name, const size_t *sizes)
{
    Text port = {0}, type = {0}, tensor = {0}, shape = {0}, axis = {0};
    add_string(&axis, AXIS_NAME, "N");
    add_message(&shape, SHAPE_AXIS, &axis);
    for (; *sizes; sizes++) {
        add_number(&axis, AXIS_SIZE, *sizes);
        add_message(&shape, SHAPE_AXIS, &axis);
    }
    add_number(&tensor, TYPE_ELEMENT, TYPE_FLOAT);
    add_message(&tensor, TYPE_SHAPE, &shape);
    add_message(&type, TYPE_TENSOR, &tensor);
    add_string(&port, PORT_NAME, name);
    add_message(&port, PORT_TYPE, &type);
    add_message(graph, field, &port);
}

/* A value is named by where it starts in the graph, which no other does. */
static Name new_name(const Text *graph)
{
    Name name;
    snprintf(name.text, sizeof name.text, "v%zu", graph->length);
    return name;
}

/* `sizes` end with 0. */
static Name add_constant(Text *graph, const size_t *sizes, const float *values)
{
    Name name = new_name(graph);
    Text tensor = {0};
    size_t count = 1;
    for (; *sizes; count *= *sizes++)
        add_number(&tensor, TENSOR_SIZE, *sizes);
    add_number(&tensor, TENSOR_TYPE, TYPE_FLOAT);
    add_string(&tensor, TENSOR_NAME, name.text);
    add_bytes(&tensor, TENSOR_BYTES, values, count * sizeof *values);
    add_message(graph, GRAPH_CONSTANT, &tensor);
    return name;
}

/* Finishes and frees `node`, which holds its attributes and any inputs before `last_input`. */
static Name add_node(Text *graph, Text *node, const char *operation, Name last_input, Name output)
{
    add_string(node, NODE_INPUT, last_input.text);
    add_string(node, NODE_OUTPUT, output.text);
    add_string(node, NODE_OPERATOR, operation);
    add_message(graph, GRAPH_NODE, node);
    return output;
}

typedef struct {
    size_t side, inputs, outputs;
    const void *weights; /* By tap, input and output. ONNX wants the reverse. */
    const float *biases;
} Convolution;

static Name add_convolution(Text *graph, Name input, Convolution layer)
{
    float kernel[CHANNELS * CHANNELS * TAPS];
    const float *next = layer.weights;
    size_t taps = layer.side * layer.side;
    for (size_t tap = 0; tap < taps; tap++)
        for (size_t from = 0; from < layer.inputs; from++)
            for (size_t to = 0; to < layer.outputs; to++)
                kernel[(to * layer.inputs + from) * taps + tap] = *next++;
    Name weights = add_constant(
        graph, (size_t[]){layer.outputs, layer.inputs, layer.side, layer.side, 0}, kernel);
    Name biases = add_constant(graph, (size_t[]){layer.outputs, 0}, layer.biases);
    Text node = {0}, pads = {0};
    add_string(&pads, ATTRIBUTE_NAME, "pads");
    for (int edge = 0; edge < 4; edge++)
        add_number(&pads, ATTRIBUTE_NUMBERS, layer.side / 2);
    add_number(&pads, ATTRIBUTE_TYPE, TYPE_NUMBERS);
    add_message(&node, NODE_ATTRIBUTE, &pads);
    add_string(&node, NODE_INPUT, input.text);
    add_string(&node, NODE_INPUT, weights.text);
    return add_node(graph, &node, "Conv", biases, new_name(graph));
}

static Name add_layers(Text *graph, const ConnectionWeights *weights)
{
    Text node = {0};
    Name sum =
        add_convolution(graph, (Name){"planes"},
                        (Convolution){3, PLANES, CHANNELS, weights->stem, weights->biases[0]});
    for (int layer = 0; layer < LAYERS; layer++) {
        Name input = add_node(graph, &node, "Relu", sum, new_name(graph));
        Name change = add_convolution(graph, input,
                                      (Convolution){3, CHANNELS, CHANNELS, weights->kernels[layer],
                                                    weights->biases[layer + 1]});
        add_string(&node, NODE_INPUT, input.text);
        sum = add_node(graph, &node, "Add", change, new_name(graph));
    }
    return add_node(graph, &node, "Relu", sum, new_name(graph));
}

static void add_heads(Text *graph, const ConnectionWeights *weights, Name features)
{
    Text node = {0};
    float value[CHANNELS], no_bias = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        value[channel] = POOLING * WINDOW_CELLS * weights->value[channel];
    Name logits =
        add_convolution(graph, features, (Convolution){1, CHANNELS, 1, weights->policy, &no_bias});
    add_node(graph, &node, "Flatten", logits, (Name){"policy"});
    Name mean = add_node(graph, &node, "GlobalAveragePool", features, new_name(graph));
    Name win =
        add_convolution(graph, mean, (Convolution){1, CHANNELS, 1, value, &weights->value_bias});
    add_node(graph, &node, "Flatten", win, (Name){"value"});
}

void write_onnx(const ConnectionWeights *weights, Text *model)
{
    Text graph = {0}, opset = {0};
    add_string(&graph, GRAPH_NAME, CONNECTION_KIND.name);
    add_port(&graph, GRAPH_INPUT, "planes", (size_t[]){PLANES, WINDOW_SIDE, WINDOW_SIDE, 0});
    add_port(&graph, GRAPH_OUTPUT, "policy", (size_t[]){WINDOW_CELLS, 0});
    add_port(&graph, GRAPH_OUTPUT, "value", (size_t[]){1, 0});
    add_heads(&graph, weights, add_layers(&graph, weights));
    add_number(model, MODEL_IR_VERSION, IR_VERSION);
    add_string(model, MODEL_PRODUCER, "cordon");
    add_message(model, MODEL_GRAPH, &graph);
    add_number(&opset, OPSET_VERSION, OPSET);
    add_message(model, MODEL_OPSET, &opset);
}
