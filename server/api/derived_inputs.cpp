#include "server/api/derived_inputs.hpp"

#include <utility>

namespace chartd::server {
namespace {

struct NotDerivedYet : std::exception {
  explicit NotDerivedYet(Derivation file) : missing(std::move(file)) {}
  Derivation missing;
};

}  // namespace

Response DerivedInputs::run(Api& api, Queue queue, Work work) {
  return attempt(std::shared_ptr<DerivedInputs>(new DerivedInputs(api, queue, std::move(work))));
}

Outcome<Content> DerivedInputs::open(const Derivation& derivation) const {
  if (const auto made = awaited_.find(derivation.key); made != awaited_.end()) return made->second;
  if (auto cached = api_.library->derived().open(derivation.key)) return std::move(*cached);
  throw NotDerivedYet(derivation);
}

Response DerivedInputs::attempt(const std::shared_ptr<DerivedInputs>& self) {
  return on(self->queue_, [self](const Cancellation& cancellation) {
    try {
      return self->work_(*self, cancellation);
    } catch (NotDerivedYet& broken_off) {
      return attempt_after(self, std::move(broken_off.missing));
    }
  });
}

Response DerivedInputs::attempt_after(const std::shared_ptr<DerivedInputs>& self,
                                      Derivation missing) {
  Response response;
  response.deferred = [self, missing = std::move(missing)](const Requester& requester,
                                                           std::function<void(Response)> resume) {
    const auto done = [self, key = missing.key,
                       resume = std::move(resume)](const Outcome<Content>& result) {
      // A full queue says nothing about the file.
      if (!result && result.error().code == ErrorCode::queue_full) {
        return resume(error_response(result.error()));
      }
      self->awaited_.emplace(key, result);
      resume(attempt(self));
    };
    self->api_.derivations->request(missing, requester, done);
  };
  return response;
}

}  // namespace chartd::server
