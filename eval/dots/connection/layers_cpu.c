#include "eval/dots/connection/convolution.h"
#include "support/cpu.h"

void PER_CPU(run_layers)(const ConnectionWeights *weights, Activations *activations)
{
    for (int layer = 0; layer <= LAYERS; layer++) {
        float(*output)[CHANNELS] = activations->layers[layer];
        for (int number = 0; number < WINDOW_CELLS; number++)
            for (int channel = 0, at = framed(number); channel < CHANNELS; channel++)
                output[at][channel] = weights->biases[layer][channel] +
                                      (layer ? activations->layers[layer - 1][at][channel] : 0);
        if (layer)
            convolve((const float *)&activations->layers[layer - 1], CHANNELS,
                     weights->kernels[layer - 1], output);
        else
            convolve((const float *)&activations->planes, PLANES, weights->stem, output);
        for (int at = 0; at < FRAMED_CELLS; at++)
            for (int channel = 0; channel < CHANNELS; channel++)
                output[at][channel] = output[at][channel] > 0 ? output[at][channel] : 0;
    }
}
