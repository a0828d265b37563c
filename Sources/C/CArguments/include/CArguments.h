#pragma once

// Linking this gives `CommandLine` the arguments that the program was started with. By itself Swift's runtime looks for
// them next to the environment, and finds none once a preloaded library has added a variable. `checkem pick` would
// then be a plain `checkem`, which prints every code.
