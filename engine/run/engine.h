// A Session on a thread of its own.
//
// The latest wins in both directions. The window posts the whole state that it wants, so a dragged slider
// costs one restart, and it takes only the newest frame.
#pragma once

#include "engine/run/session.h"

#include <QObject>

#include <array>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace warpfield {

class Engine : public QObject {
    Q_OBJECT

public:
    /// Runs on the engine's thread between two slices, and returns a message for the user, if it has one.
    using Job = std::function<QString(const Session&)>;

    /// Starts running at once.
    explicit Engine(std::unique_ptr<Session> session);
    ~Engine() override;

    // Each of these returns at once, with a serial number that Frame::answers will reach.
    /// A run that has ended has nothing to carry on, so a change of how it is executed replays it.
    quint64 setSettings(const Settings& settings);
    quint64 setViewport(const Viewport& viewport);
    /// Running a run that has ended starts it again.
    quint64 setRunning(bool running);
    /// Pauses, and does one step.
    quint64 step();
    quint64 reset();
    /// Asks for a frame, and nothing else.
    quint64 refresh();
    quint64 submit(Job job);
    /// Gives up preparing for the settings last posted. The run goes on with those before them.
    void cancel();
    /// Lets the next settings take all the memory that they need, without needsMemory().
    void allowMemory();

    /// The newest frame, valid until the next call. Null if there is none since the last call.
    const Frame* takeFrame();

signals:
    /// Not sent again until the frame has been taken.
    void frameReady();
    /// New settings are taking a while to prepare.
    void preparing(const QString& stage, double fraction);
    void prepared();
    void said(const QString& message);
    void failed(const QString& message);
    /// The run goes on with `kept`.
    void refused(const QString& message, const warpfield::Settings& kept);
    /// Follows refused(), if all that stands against `wanted` is that they would take gigabytes unasked.
    void needsMemory(const QString& sentence, const warpfield::Settings& wanted);

private:
    using Clock = std::chrono::steady_clock;

    struct Request {
        quint64 serial = 0;
        Viewport viewport;
        std::optional<Settings> settings;
        bool memoryAllowed = false; ///< To those settings.
        std::optional<bool> running;
        bool reset = false;
        int steps = 0;
        std::vector<Job> jobs;

        [[nodiscard]] bool onlyLooks() const {
            return !settings && !running && !reset && steps == 0 && jobs.empty();
        }
    };

    quint64 post(const std::function<void(Request&)>& edit);
    void loop();
    /// Sleeps until there is something to do. None means that it is time to end.
    std::optional<Request> nextRequest();
    void serve(const Request& request);
    void adopt(const Settings& settings, bool memoryAllowed);
    Effect applyUnlessLarge(const Settings& settings, bool allowed);
    void reportPreparation(const Settings& settings, const char* stage, double fraction);
    void work();
    void announceEnd();
    /// Checks a run that has ended, and meanwhile answers the requests that only want another view of it.
    void review(Request shown);
    void publish(const Request& request);
    [[nodiscard]] bool busy() const { return owedSteps_ > 0 || running(); }
    [[nodiscard]] bool running() const { return running_ && !session_->simulation().finished(); }

    // The engine thread's own.
    std::unique_ptr<Session> session_;
    bool running_ = true;
    int owedSteps_ = 0;
    double allowedBytes_ = 0; ///< The largest need for memory to which the user has agreed.
    quint64 served_ = 0;
    Clock::time_point nextFrame_;          ///< Drawing frames must leave the solver most of the time.
    Clock::time_point due_ = Clock::now(); ///< When the pace allows the next slice.
    QString replayed_;                     ///< The checksum of the run that is being replayed.

    // Shared, under the mutex.
    std::mutex mutex_;
    std::condition_variable wake_;
    Request request_{.serial = 1};
    bool ending_ = false;
    bool cancelled_ = false;
    bool memoryAllowed_ = false;
    std::array<Frame, 3> frames_;
    Frame* filling_ = &frames_.front();
    Frame* waiting_ = &frames_[1];
    Frame* shown_ = &frames_.back();
    bool fresh_ = false;

    std::thread thread_;
};

} // namespace warpfield
