#pragma once

#include "compile/overview.hpp"
#include "prove/model/model.hpp"
#include "prove/prove.hpp"

#include <functional>
#include <string>
#include <vector>

namespace lintel::repair {

using Nodes = prove::Flags<prove::Node>;

/// Adds each node to which the chosen moves lead.
void spread(const prove::Model& model, Nodes& nodes, const std::function<bool(prove::MoveId)>& leads_on);
Nodes complement_of(Nodes nodes);

/// Something that the party cannot get past or use.
struct Obstacle {
    Place from;                             ///< where the party stands
    const compile::Placed* thing = nullptr; ///< the door, passage or other thing at fault
    rules::GateId gate;
};

/// A test that an obstacle waits for.
struct Want {
    rules::Test test;
    Place at;
};

/// How far the party gets, and what stops it there.
struct Impasse {
    rules::Values values;
    Nodes visited;
    Nodes in_reach; ///< those of the visited that it can still go to
    std::vector<Obstacle> obstacles;
    std::vector<Want> wants;
};

/// What is wrong with a dungeon, as data. It refers to its arguments, which must outlive it.
class Diagnosis {
public:
    /// The proof has `Detail::paths`. `missing` are the ids that are named but not declared.
    Diagnosis(const model::Dungeon& subject, const compile::Catalog& catalog, const rules::Rules& lowered,
              const prove::Proof& judged, const std::vector<std::string>& missing_ids);

    const model::Dungeon& dungeon;
    const rules::Rules& rules;
    const prove::Proof& proof;
    const std::vector<std::string>& missing;
    const compile::Overview overview;
    const prove::Model model;

    /// Every square or area of the counterexample, in order. Without one, the start alone.
    std::vector<Place> route;
    Nodes on_route;
    /// The end of one play after the counterexample. Without one, also the end of the relaxation if that is elsewhere.
    std::vector<Impasse> impasses;

    bool is_softlock() const { return proof.verdict == prove::Verdict::softlock; }
    bool is_sequence_break() const { return proof.verdict == prove::Verdict::sequence_break; }
    bool holds(const Nodes& nodes, Place place) const;

    /// These give null for a thing that cannot be told from the others of its area.
    const compile::Placed* thing_of(rules::Origin origin, SourcePosition source = {}) const;
    const compile::Placed* thing_of(rules::ActionId action) const;
    /// The door that a step opens, or what it uses or steps on.
    const compile::Placed* thing_of(const prove::Step& step) const;

private:
    rules::Values follow_counterexample();
    void add_standstill(const rules::Values& values);
    void add_relaxed_end();
    void keep_useful(Impasse& impasse) const;
    template <typename Passes>
    void find_obstacles(Impasse& impasse, const Passes& passes) const;
};

} // namespace lintel::repair
