#include "engine/run/engine.h"

#include "engine/run/call_later.h"
#include "kernels/memory_watch.h"

#include <cmath>

namespace warpfield {
namespace {

/// A picture follows each slice and halts the solver meanwhile, so there are no more than a screen can show.
constexpr double sliceSeconds = 0.016;
constexpr double pacedSlicesPerSecond = 50;

class UnaskedMemory final : public InputError {
public:
    using InputError::InputError;
};

} // namespace

Engine::Engine(std::unique_ptr<Session> session) : session_(std::move(session)) {
    // The thread starts from the event loop, so that no signal is sent before anyone can listen.
    callLater(this, [this] { thread_ = std::thread([this] { loop(); }); });
}

Engine::~Engine() {
    post([this](Request&) { ending_ = true; });
    if (thread_.joinable())
        thread_.join();
}

quint64 Engine::setSettings(const Settings& settings) {
    return post([&](Request& request) {
        request.settings = settings;
        request.memoryAllowed |= std::exchange(memoryAllowed_, false);
        cancelled_ = false;
    });
}

void Engine::cancel() {
    post([this](Request&) { cancelled_ = true; });
}

void Engine::allowMemory() {
    const std::scoped_lock lock(mutex_);
    memoryAllowed_ = true;
}

quint64 Engine::setViewport(const Viewport& viewport) {
    return post([&](Request& request) { request.viewport = viewport; });
}

quint64 Engine::setRunning(bool running) {
    return post([&](Request& request) { request.running = running; });
}

quint64 Engine::step() {
    return post([](Request& request) {
        request.running = false;
        ++request.steps;
    });
}

quint64 Engine::reset() {
    return post([](Request& request) {
        request.reset = true;
        request.steps = 0;
    });
}

quint64 Engine::refresh() {
    return post([](Request&) {});
}

quint64 Engine::submit(Job job) {
    return post([&](Request& request) { request.jobs.push_back(std::move(job)); });
}

quint64 Engine::post(const std::function<void(Request&)>& edit) {
    const std::scoped_lock lock(mutex_);
    edit(request_);
    wake_.notify_one();
    return ++request_.serial;
}

const Frame* Engine::takeFrame() {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(fresh_, false))
        return nullptr;
    std::swap(shown_, waiting_);
    return shown_;
}

void Engine::loop() {
    while (const std::optional<Request> request = nextRequest()) {
        try {
            if (std::exchange(served_, request->serial) != request->serial) {
                serve(*request);
                publish(*request); // Answer first: the next slice may be long.
            }
            if (busy() && Clock::now() >= due_) {
                work();
                if (!busy() || Clock::now() >= nextFrame_)
                    publish(*request);
            }
            if (!busy() && session_->simulation().finished())
                review(*request);
        } catch (const std::exception& error) {
            running_ = false;
            owedSteps_ = 0;
            emit failed(error.what());
        }
    }
}

std::optional<Engine::Request> Engine::nextRequest() {
    std::unique_lock lock(mutex_);
    const auto posted = [this] { return request_.serial != served_; };
    if (busy())
        wake_.wait_until(lock, due_, posted);
    else
        wake_.wait(lock, posted);
    if (ending_ && request_.jobs.empty()) // An export that was asked for is still written.
        return std::nullopt;
    if (ending_)
        return std::exchange(request_, {.serial = request_.serial + 1});
    return std::exchange(request_, {.serial = request_.serial, .viewport = request_.viewport});
}

void Engine::serve(const Request& request) {
    if (request.settings)
        adopt(*request.settings, request.memoryAllowed);
    if (request.reset || (request.running == true && session_->simulation().finished())) {
        session_->reset();
        replayed_.clear();
        owedSteps_ = 0;
    }
    running_ = request.running.value_or(running_);
    // A problem that has no solution ends before its first step, so no work will come to say so.
    if ((request.settings || request.running == true) &&
        session_->simulation().ending() == Ending::NoSolution)
        announceEnd();
    // A paused window shows the norms of the very field that it shows, which may take one more step.
    if (!running_ && request.steps == 0 && !session_->simulation().measured())
        session_->step(sliceSeconds);
    owedSteps_ += request.steps;
    if (owedSteps_ > 0) {
        due_ = Clock::now();
        work();
    }

    for (const Job& job : request.jobs) {
        try {
            if (const QString message = job(*session_); !message.isEmpty())
                emit said(message);
        } catch (const std::exception& error) {
            emit failed(error.what());
        }
    }
}

Effect Engine::applyUnlessLarge(const Settings& settings, bool allowed) {
    const MemoryWatch watch(
        [this, allowed](const std::string& sentence, double bytes) {
            if (!allowed)
                throw UnaskedMemory(sentence);
            allowedBytes_ = bytes;
        },
        allowedBytes_);
    return session_->apply(settings, std::bind_front(&Engine::reportPreparation, this, settings));
}

void Engine::adopt(const Settings& settings, bool memoryAllowed) {
    const bool ended = session_->simulation().finished();
    Effect effect = Effect::None;
    try {
        effect = applyUnlessLarge(settings, memoryAllowed);
    } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        if (!request_.settings) // Newer settings make the fate of these a matter of no interest.
            callLater(this, [this, reason = QString(error.what()), kept = session_->settings(), settings,
                             large = dynamic_cast<const UnaskedMemory*>(&error) != nullptr] {
                emit refused(reason, kept);
                if (large)
                    emit needsMemory(reason, settings);
            });
    }
    emit prepared();
    due_ = std::min(due_, Clock::now());
    if (effect == Effect::Limit || effect >= Effect::Reshape)
        replayed_.clear();
    if (effect == Effect::Tune && ended && running_) {
        replayed_ = session_->simulation().checksum();
        session_->reset();
    }
}

void Engine::reportPreparation(const Settings& settings, const char* stage, double fraction) {
    emit preparing(stage, fraction);
    const std::scoped_lock lock(mutex_);
    const bool overtaken =
        request_.settings && effectOfChange(settings, *request_.settings) == Effect::Restart;
    if (cancelled_ || ending_ || overtaken)
        throw Cancelled();
}

void Engine::work() {
    if (owedSteps_ > 0) {
        owedSteps_ -= session_->step(sliceSeconds) ? 1 : 0;
        return;
    }
    const double pace = session_->settings().pace;
    const Clock::time_point start = Clock::now();
    const qint64 allowed = pace > 0 ? std::llround(std::ceil(pace / pacedSlicesPerSecond)) : unlimitedSteps;
    const qint64 done = session_->advance({allowed, pace > 0 ? 1 / pacedSlicesPerSecond : sliceSeconds});
    const double wait = pace > 0 ? std::min(static_cast<double>(done) / pace, 3600.0) : 0;
    due_ = start + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(wait));
    if (session_->simulation().finished())
        announceEnd();
}

void Engine::announceEnd() {
    QString message = session_->simulation().outcome();
    if (const QString before = std::exchange(replayed_, {}); !before.isEmpty())
        message += before == session_->simulation().checksum() ? " Answer unchanged, bit for bit."
                                                               : " The bits differ from the last run's.";
    emit said(message);
}

void Engine::review(Request shown) {
    const auto attend = [&](const char* /*stage*/, double /*fraction*/) {
        std::unique_lock lock(mutex_);
        if (ending_ || !request_.onlyLooks())
            throw Cancelled();
        if (std::exchange(served_, request_.serial) == request_.serial)
            return;
        shown = request_;
        lock.unlock();
        publish(shown);
    };
    try {
        if (session_->simulation().review(attend))
            publish(shown);
    } catch (const Cancelled&) {
        return; // It is taken up again once the request has been served.
    }
}

void Engine::publish(const Request& request) {
    const Clock::time_point start = Clock::now();
    Viewport viewport = request.viewport;
    viewport.paused = !running_;
    session_->fill(viewport, *filling_);
    nextFrame_ =
        Clock::now() + std::min<Clock::duration>(6 * (Clock::now() - start), std::chrono::milliseconds(200));
    filling_->answers = request.serial;
    filling_->running = running();

    std::unique_lock lock(mutex_);
    std::swap(filling_, waiting_);
    const bool announced = std::exchange(fresh_, true);
    lock.unlock();
    if (!announced)
        emit frameReady();
}

} // namespace warpfield
