//! A proxy: what stands in for a sleeping stitch inside the tissue's own solve.
//!
//!   fₐ = R Fₐ - Σ k ((xₐ - x_b) - R (oₐ - o_b))
//!
//! F is the force that thread and lips had on each node when the stitch fell asleep, o is where the node was, and R is
//! the turn that best fits the nodes to those places. So nothing jumps, the stitch moves with the skin round it, and it
//! still resists being opened. Frozen forces alone would let the lips drift apart.
//!
//! Source: shape matching (Müller et al., 2005), with the turn found by iteration from the last (Müller et al., 2016).

use super::springs::{narrow, widen};
use crate::geometry::Pose;
use crate::sim::points::PointId;
use glam::{DQuat, DVec3, Vec4};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// k along the mesh's own edges, and across the wound.
const WITHIN_N_MM: f64 = 0.5;
const ACROSS_N_MM: f64 = 1.5;

#[derive(Serialize, Deserialize)]
struct Member {
    id: PointId,
    offset: DVec3,
    load: DVec3,
}

/// One of the step matrix's edges, between two members.
#[derive(Serialize, Deserialize)]
pub struct Strut {
    pub edge: usize,
    members: [usize; 2],
    pub stiffness: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Proxy {
    members: Arc<[Member]>,
    pub struts: Arc<[Strut]>,
    start: DVec3,
    pose: Pose,
    /// The furthest that any strut is from its set shape.
    pub strain_mm: f64,
    /// For how long it has fitted badly.
    pub misfit_steps: u32,
}

impl Proxy {
    /// `loads` are sorted by node. `edges` from `first_seam` on cross the wound.
    pub fn new(loads: &[(PointId, DVec3)], edges: &[[PointId; 2]], first_seam: usize, positions: &[Vec4]) -> Self {
        let count = loads.len() as f64;
        let start = loads.iter().map(|&(id, _)| widen(positions[id])).sum::<DVec3>() / count;
        // What the solve left unbalanced would push the whole stitch along for ever.
        let net = loads.iter().map(|&(_, load)| load).sum::<DVec3>() / count;
        let member =
            |&(id, load): &(PointId, DVec3)| Member { id, offset: widen(positions[id]) - start, load: load - net };
        let index = |id: PointId| loads.binary_search_by_key(&id, |&(id, _)| id).ok();
        let struts = edges.iter().enumerate().filter_map(|(edge, &[a, b])| {
            let stiffness = if edge < first_seam { WITHIN_N_MM } else { ACROSS_N_MM };
            Some(Strut { edge, members: [index(a)?, index(b)?], stiffness })
        });
        let (members, struts) = (loads.iter().map(member).collect(), struts.collect());
        Self { members, struts, start, pose: Pose::at(start), strain_mm: 0.0, misfit_steps: 0 }
    }

    pub fn nodes(&self) -> impl Iterator<Item = PointId> {
        self.members.iter().map(|member| member.id)
    }

    pub fn loads(&self) -> impl Iterator<Item = (PointId, DVec3)> {
        self.members.iter().map(|member| (member.id, self.pose.rotation * member.load))
    }

    /// The rigid motion since it was set.
    pub fn motion(&self) -> Pose {
        self.pose.then(&Pose::at(-self.start))
    }

    pub fn add_forces(&mut self, positions: &[Vec4], forces: &mut [Vec4]) {
        self.pose.position = self.nodes().map(|id| widen(positions[id])).sum::<DVec3>() / self.members.len() as f64;
        // Two steps down the struts' energy, from the last substep's turn.
        for _ in 0..2 {
            let (mut torque, mut resistance) = (DVec3::ZERO, 0.0);
            for (strut, set, now) in self.spans(positions) {
                torque += set.cross(now) * strut.stiffness;
                resistance += set.length_squared() * strut.stiffness;
            }
            let half_turn = torque / (2.0 * resistance);
            self.pose.rotation = (DQuat::from_vec4(half_turn.extend(1.0)) * self.pose.rotation).normalize();
        }
        self.loads().for_each(|(id, load)| forces[id] += narrow(load));
        let mut strain: f64 = 0.0;
        for (strut, set, now) in self.spans(positions) {
            let ([a, b], force) = (strut.members.map(|i| self.members[i].id), narrow((now - set) * strut.stiffness));
            forces[a] -= force;
            forces[b] += force;
            strain = strain.max(now.distance_squared(set));
        }
        self.strain_mm = strain.sqrt();
    }

    /// Each strut, with the span that it was set to and the span that it has.
    fn spans(&self, positions: &[Vec4]) -> impl Iterator<Item = (&Strut, DVec3, DVec3)> {
        let turn = glam::DMat3::from_quat(self.pose.rotation);
        self.struts.iter().map(move |strut| {
            let [a, b] = strut.members.map(|i| &self.members[i]);
            (strut, turn * (a.offset - b.offset), widen(positions[a.id] - positions[b.id]))
        })
    }
}
