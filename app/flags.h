// The flags of the subcommands. Those that set a scene's settings come from the rows of its kind.
#pragma once

#include <QCommandLineOption>

namespace warpfield::flag {

inline const QCommandLineOption json("json", "Print one JSON object in place of the table.");
inline const QCommandLineOption strict("strict", "Exit with status 1 if there is any warning.");
inline const QCommandLineOption
    refine("refine", "Run a plate again with half the spacing, and report how much each answer moved.");
inline const QCommandLineOption probe("probe", "Report the value at a point. May be repeated.", "X,Y[,Z]");
inline const QCommandLineOption field(
    "field",
    "Write the field: .png, .svg, .pdf, .csv, and .npy or .vti for a grid or .vtu for rays. May be repeated.",
    "FILE");
inline const QCommandLineOption
    history("history",
            "Write the convergence history: .csv, or its plot as .png, .svg or .pdf. May be repeated.",
            "FILE");
inline const QCommandLineOption bare("bare", "Write the field alone, one pixel a grid point: .png.", "FILE");
inline const QCommandLineOption walls("walls", "Write the walls' fluxes and view factors: .csv.", "FILE");
inline const QCommandLineOption faces("faces", "Write one row for each wall triangle, with its flux: .csv.",
                                      "FILE");
inline const QCommandLineOption profileCsv("profile-csv", "Write the results along --profile: .csv.", "FILE");
inline const QCommandLineOption
    answers("answers", "Write each number that the run has found, with its name and unit: .csv.", "FILE");
inline const QCommandLineOption timings("timings", "Write the run's speed: .csv.", "FILE");
inline const QCommandLineOption clip("clip", "Write a clip of the run: .gif, or .png for numbered pictures.",
                                     "FILE");
inline const QCommandLineOption frames("frames", "The most pictures in a clip; 60 unless told.", "N");
inline const QCommandLineOption pictureSize("picture-size", "The size of pictures, in pixels.", "W[xH]");
inline const QCommandLineOption csvStyle("csv-style", "semicolon writes 0,5;0,25 in place of 0.5,0.25.",
                                         "comma|semicolon");
inline const QCommandLineOption
    report("report", "Write a folder to hand in: the scene, pictures, CSV files and a page.", "DIR");
inline const QCommandLineOption student("student", "Sign the hand-in with this name.", "NAME");
inline const QCommandLineOption
    part("part",
         "Keep the work as this part of the hand-in, beside its other parts. With --assignment, the task.",
         "NAME");
inline const QCommandLineOption
    assignment("assignment",
               "A lesson with tasks. A run starts from its task's scene, and says whether the task is done.",
               "FILE");
inline const QCommandLineOption
    answer("answer", "Write the answer to a task, or a remark on a part. May be repeated.", "NAME=TEXT");
inline const QCommandLineOption predict("predict", "Write a prediction into a hand-in. May be repeated.",
                                        "QUESTION=CHOICE");
inline const QCommandLineOption picture("picture", "Keep a plot as the --part of a hand-in: .png.", "FILE");
inline const QCommandLineOption remove("remove", "Delete a part of a hand-in. May be repeated.", "NAME");
inline const QCommandLineOption
    against("against", "The lecturer's own scene, exercise or assignment, to mark against.", "SCENE");
inline const QCommandLineOption
    timeLimit("time-limit", "The seconds that marking one folder may take; 60 unless told.", "S");
inline const QCommandLineOption
    memoryLimit("memory-limit", "The memory that marking one folder may take; 2048 unless told.", "MIB");
inline const QCommandLineOption
    markingSeed("seed", "The seed with which kernels are marked; a fresh one unless told.", "N");
inline const QCommandLineOption markingThreads("threads", "The most cores that marking takes.", "N");
inline const QCommandLineOption race("race", "Run two values of a setting in turns, and say which is faster.",
                                     "KEY=A,B");
inline const QCommandLineOption save("save", "Write the scene as run: .toml.", "FILE");
inline const QCommandLineOption
    sweep("sweep", "Run every value of a setting, and print one CSV row per run. May be repeated.",
          "KEY=A,B,C");
inline const QCommandLineOption check("check", "Play the lesson without a window, and test its claims.");
inline const QCommandLineOption plot("plot", "Write the plot of a sweep or a race: .png, .svg or .pdf.",
                                     "FILE");
inline const QCommandLineOption plotOf("plot-of", "The column of a sweep that is plotted.", "COLUMN");
inline const QCommandLineOption csv("csv", "Write the results of bench, of a sweep or of mark: .csv.",
                                    "FILE");
inline const QCommandLineOption
    starter("starter", "Write an exercise's starter, unless the file is there already: .cu.", "FILE");
inline const QCommandLineOption withHints("with-hints", "Print an exercise's hints after its task.");
inline const QCommandLineOption present("present", "Open the lesson on the whole screen, in large type.");

} // namespace warpfield::flag
