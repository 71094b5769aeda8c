#include "command.h"

int main(int argc, char** argv) {
    return fovea::app::run_program(argc, argv);
}
