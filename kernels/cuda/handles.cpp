#include "kernels/cuda/handles.h"

namespace warpfield::cuda {

void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess)
        return;
    cudaGetLastError(); // Reported here, so it must not be blamed on the next launch.
    throw RunError(std::string("The GPU failed while ") + doing + ": " + cudaGetErrorString(status) + ".");
}

void requireGpuMemory(const std::string& what, double bytes) {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "counting its memory");
    requireMemory(what, bytes, static_cast<double>(free), "GPU memory");
}

Stream::Stream(Priority priority) {
    int lowest = 0;
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "making a stream");
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking,
                                       priority == Priority::High ? highest : lowest),
          "making a stream");
    stream_.reset(stream);
}

void Stream::wait() const {
    check(cudaGetLastError(), "launching a kernel");
    check(cudaStreamSynchronize(get()), "running a kernel");
}

Graph Graph::capture(const Stream& stream, const std::function<void()>& enqueue) {
    // Thread-local, because the window's thread makes CUDA calls of its own meanwhile.
    check(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeThreadLocal), "capturing a graph");
    enqueue();
    cudaGraph_t captured = nullptr;
    check(cudaStreamEndCapture(stream.get(), &captured), "capturing a graph");
    const Owner<cudaGraph_t, cudaGraphDestroy> recording(captured);

    cudaGraphExec_t executable = nullptr;
    check(cudaGraphInstantiate(&executable, captured), "instantiating a graph");
    Graph graph;
    graph.graph_.reset(executable);
    check(cudaGraphUpload(executable, stream.get()), "uploading a graph");
    stream.wait();
    return graph;
}

void Graph::launch(const Stream& stream) const {
    check(cudaGraphLaunch(graph_.get(), stream.get()), "launching a graph");
}

} // namespace warpfield::cuda
