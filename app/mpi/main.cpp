// warpfield-mpi: `warpfield run` for ray scenes, with the rays shared among the ranks of an MPI job.
#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "engine/core/devices.h"
#include "engine/simulations/kernel/toolchain/children.h"
#include "kernels/cpu/host.h"
#include "kernels/cuda/gpu.h"

#include <mpi.h>

#include <QHashFunctions>

#include <thread>

namespace {

using namespace warpfield;

struct Place {
    int rank = 0;
    int ranks = 1;

    explicit Place(MPI_Comm group) {
        MPI_Comm_rank(group, &rank);
        MPI_Comm_size(group, &ranks);
    }
};

class World final : public rays::Communicator {
public:
    [[nodiscard]] int rank() const override { return place_.rank; }
    [[nodiscard]] int size() const override { return place_.ranks; }

    void broadcast(std::span<std::byte> fromRoot) const override {
        MPI_Bcast(fromRoot.data(), static_cast<int>(fromRoot.size()), MPI_BYTE, 0, MPI_COMM_WORLD);
    }

    [[nodiscard]] std::vector<std::byte> gather(std::span<const std::byte> own) const override {
        std::vector<std::byte> all(rank() == 0 ? own.size() * size() : 0);
        const auto count = static_cast<int>(own.size());
        MPI_Gather(own.data(), count, MPI_BYTE, all.data(), count, MPI_BYTE, 0, MPI_COMM_WORLD);
        return all;
    }

private:
    Place place_{MPI_COMM_WORLD};
};

void runTogether(QStringList arguments, const World& world) {
    if (arguments.value(0) == "run")
        arguments.removeFirst();
    // The ranks on one machine share out its GPUs and its cores.
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    const Place local(machine);
    cuda::preferredGpu = local.rank;
    const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()) / local.ranks, 1);
    arguments = QStringList{"--threads", QString::number(cores)} + arguments; // A later flag wins.

    const CommandLine line = readRunLine(arguments);
    const Settings settings = line.scene("run");
    if (!settings.type->serveRoot)
        refuse("warpfield-mpi runs only ray scenes. Use warpfield run for this one.");
    if (const int granted = cpu::host().cores; world.rank() == 0 && settings.threads == cores &&
                                               granted < cores &&
                                               chooseProcessor(settings.device) == Processor::Cpu)
        note(QString("Each rank is bound to %1 of the %2 cores that this machine has for it. To use them "
                     "all, give mpirun --bind-to none.")
                 .arg(granted)
                 .arg(cores));
    if (world.rank() == 0)
        leadRun(line, settings, &world);
    else
        settings.type->serveRoot(settings, world);
}

} // namespace

int main(int argc, char** argv) {
    QHashSeed::setDeterministicGlobalSeed(); // For the speed of formulas; see app/main.cpp.
    serveIfChild(argc, argv);
    const QStringList arguments(argv + 1, argv + argc);
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
    const World world;
    const int status = exitStatusOf([&] {
        try {
            runTogether(arguments, world);
        } catch (const InputError&) {
            // Bad input is the same for all. The leader reports it and so ends the job, before the others
            // repeat it.
            std::this_thread::sleep_for(std::chrono::seconds(world.rank() == 0 ? 0 : 5));
            throw;
        }
    });
    if (status == 0) // A rank that has failed must not wait for the others. The launcher ends them.
        MPI_Finalize();
    return status;
}
