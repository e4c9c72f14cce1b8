//! Buffers, shaders and dispatches.

use std::sync::mpsc;

use bytemuck::Pod;
use queens_board::{Result, bail};
use wgpu::BufferUsages;

use super::{Gpu, failed};

impl Gpu {
    /// Refuses a shader that needs more workgroup memory than the adapter has.
    pub(crate) fn check_workgroup_bytes(&self, bytes: usize) -> Result<()> {
        let most = self.device.limits().max_compute_workgroup_storage_size;
        if bytes > most as usize {
            bail!(
                Limit,
                "this side needs {bytes} bytes of workgroup memory, but the adapter has {most}"
            );
        }
        Ok(())
    }

    /// A buffer for a shader to read.
    pub(crate) fn upload<T: Pod>(&self, values: &[T]) -> wgpu::Buffer {
        let buffer = self.buffer::<T>(values.len().max(1), BufferUsages::STORAGE);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(values));
        buffer
    }

    /// It starts as zeros.
    fn buffer<T>(&self, len: usize, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (len * size_of::<T>()) as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Compiles a shader whose only entry point sets its own workgroup memory.
    pub(crate) fn compile(&self, source: String) -> Result<wgpu::ComputePipeline> {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        });
        self.check().map(|()| pipeline)
    }

    /// Runs a shader on its inputs, bound in order, and gives the output of each workgroup. While the
    /// card works, this thread does what it has to do `meanwhile`.
    pub(crate) fn run<T: Pod>(
        &self,
        shader: &wgpu::ComputePipeline,
        inputs: &[&wgpu::Buffer],
        workgroups: usize,
        meanwhile: impl FnOnce(),
    ) -> Result<Vec<T>> {
        self.check()?;
        let output = self.buffer::<T>(workgroups, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let readable = self.buffer::<T>(workgroups, BufferUsages::MAP_READ);
        let entries =
            (0..).zip(inputs.iter().copied().chain([&output])).map(|(binding, buffer)| {
                wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() }
            });
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &shader.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        let mut commands = self.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(shader);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(workgroups as u32, 1, 1);
        drop(pass);
        commands.copy_buffer_to_buffer(&output, 0, &readable, 0, output.size());
        let submission_index = self.queue.submit([commands.finish()]);
        self.check()?;
        meanwhile();
        let (sender, mapped) = mpsc::channel();
        readable.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        self.device.poll(wait).map_err(failed)?;
        // Another thread's poll may be the one that reports the mapping.
        let mapping = loop {
            match mapped.recv_timeout(std::time::Duration::from_micros(200)) {
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    self.device.poll(wgpu::PollType::Poll).map_err(failed)?
                }
                received => break received.map_err(failed)?,
            };
            self.check()?;
        };
        self.check()?;
        mapping.map_err(failed)?;
        let values = bytemuck::pod_collect_to_vec(&readable.get_mapped_range(..).map_err(failed)?);
        self.check().map(|()| values)
    }
}
