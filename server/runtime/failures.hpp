#pragma once

#include <exception>

#include "common/protocol/errors.hpp"
#include "server/runtime/work_queues.hpp"

// What a client is told of work that was refused, dropped, stopped, or has thrown.

namespace chartd::server {

/// An unexpected cause is logged.
Failure failure_of(const std::exception& exception, const Cancellation& cancellation = {});

Failure queue_full_failure(Queue queue);
Failure requester_left_failure();

}  // namespace chartd::server
